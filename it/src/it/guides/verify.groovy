import java.util.regex.Pattern

def run = { File folder, String commands ->
    def script = """set -e
mvn() { '$mavenHome/bin/mvn' -B -s '${new File(basedir, '../interpolated-settings.xml')}' '-Dmaven.repo.local=$localRepositoryPath' "\$@"; }
trap 'pwd' EXIT
${commands.replace('archetype:generate', 'org.apache.maven.plugins:maven-archetype-plugin:3.4.1:generate -DarchetypeCatalog=internal')}"""
    def builder = new ProcessBuilder('sh', '-c', script).directory(folder).redirectErrorStream(true)
    builder.environment().MAVEN_OPTS = '-XX:TieredStopAtLevel=1'
    def process = builder.start()
    def lines = process.inputStream.readLines('UTF-8')
    [status: process.waitFor(), lines: lines, folder: new File(lines.last().replaceAll(/\e\[0m/, ''))]
}

// Saves each named block, runs each block of commands, and looks for the lines of the text that follows them.
def follow = { String guide ->
    def folder = new File(basedir, guide)
    folder.deleteDir()
    folder.mkdirs()
    def blocks = (new File(docs, "${guide}.md").getText('UTF-8') =~ /(?s)(?:`([^`\n]+)`:\n\n)?```(\w+)\n(.*?)```/).collect { [path: it[1], language: it[2], text: it[3]] }
    def printed = []
    blocks.eachWithIndex { block, index ->
        if (block.path) {
            def file = new File(folder, block.path)
            file.parentFile.mkdirs()
            file.text = block.text
        } else if (block.language == 'sh' && !block.text.startsWith('mvn install')) {
            def shown = blocks[index + 1]?.language == 'text' ? blocks[index + 1].text.readLines() : []
            def result = run(folder, block.text)
            assert (result.status != 0) == shown.any { it.startsWith('[ERROR]') } : result.lines.join('\n')
            shown.each { line ->
                def pattern = line.replaceAll(/ +/, ' ').split('…', -1).collect { Pattern.quote(it) }.join('.*')
                assert result.lines.any { it.replaceAll(/ +/, ' ').trim() ==~ pattern } : "No line $line in\n${result.lines.join('\n')}"
            }
            folder = result.folder
            printed << result.lines
        }
    }
    printed
}

def started = follow('getting-started')
assert started.size() == 6
assert started.first().count { it.startsWith('[INFO] Compiled ') } == 1 : 'One mvn verify compiles once.'
assert follow('migrating').flatten().any { it.contains('by_the_script') }
