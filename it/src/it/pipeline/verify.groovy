// The commands of docs/ci.md. The invoker has already deployed version 1.
def windows = System.getProperty('os.name').startsWith('Windows')
def maven = { File folder, int exit, String... arguments ->
    def command = ["$mavenHome/bin/mvn${windows ? '.cmd' : ''}", '-B', '-s', new File(basedir, '../interpolated-settings.xml'), "-Dmaven.repo.local=$localRepositoryPath"] + arguments.toList()
    def builder = new ProcessBuilder(command*.toString()).directory(folder).redirectErrorStream(true)
    builder.environment().MAVEN_OPTS = '-XX:TieredStopAtLevel=1'
    def process = builder.start()
    def output = process.text
    assert process.waitFor() == exit : output
    output
}
def edit = { String path, String from, String to ->
    def file = new File(basedir, path)
    assert file.text.contains(from)
    file.text = file.text.replace(from, to)
}
def built = { new groovy.json.JsonSlurper().parse(new File(basedir, 'target/teradata/run_results.json')).results.collectEntries { [it.unique_id.split('\\.')[2], it.status] } }

assert new File(basedir, 'target/site/index.html').text.contains('balances')
assert new java.util.zip.ZipFile(new File(basedir, 'releases/com/example/ledger/1/ledger-1-docs.zip')).withCloseable { it.getEntry('index.html') }

// The batch server has a profile and no checkout, and gets each release from the repository.
def server = new File(basedir, '../pipeline-server')
server.deleteDir()
server.mkdirs()
new File(server, 'profiles.yml').text = new File(basedir, 'profiles.yml').text
def plugin = (new File(basedir, 'pom.xml').text =~ /<version>(\S+)<\/version>\s*<extensions>/)[0][1]
def apply = { version ->
    new File(localRepositoryPath, 'com/example/ledger').deleteDir()
    maven(server, 0, "io.teradatamodels:teradata-models-maven-plugin:$plugin:apply", "-Dteradata.artifact=com.example:ledger:$version", '-Dteradata.target=prod',
            "-Dteradata.repository=${new File(basedir, 'releases').toURI()}")
}
apply(1)

edit('pom.xml', '<version>1</version>', '<version>2</version>')
edit('src/main/models/balances.sql', 'id, balance', 'id, NULLIF(balance + 1, 11) AS balance')
maven(basedir, 1, 'teradata:build', '-Dteradata.target=ci', '-Dteradata.select=state:modified+', '-Dteradata.defer', '-Dteradata.state=com.example:ledger:1', '-Dteradata.stateTarget=prod')
assert built() == [balances: 'error', not_null_balances_balance: 'fail', history: 'skipped']

edit('src/main/models/balances.sql', 'NULLIF(balance + 1, 11)', 'balance + 1')
assert maven(basedir, 0, 'teradata:retry').contains('Deferred to the state: prod.accounts.')
assert built() == [balances: 'success', not_null_balances_balance: 'pass', history: 'success']

def review = maven(basedir, 0, 'teradata:diff', 'teradata:plan', '-Dteradata.target=ci', '-Dteradata.left=balances', '-Dteradata.key=id', '-Dteradata.state=../pipeline-server/target/teradata')
assert review.contains('Of the 2 in both, 2 differ.') && review.contains('Create  ci.accounts (seed)')

maven(basedir, 0, 'deploy')
apply(2)
maven(basedir, 0, 'teradata:show', '-Dteradata.target=prod', '-Dteradata.limit=-1', '-Dteradata.outputFile=target/rows.csv',
        "-Dteradata.sql=SELECT balance, CAST(CASE WHEN dbt_valid_to IS NULL THEN 'current' ELSE 'ended' END AS VARCHAR(10)) FROM #ref('history') UNION ALL SELECT CAST(version AS INTEGER), status FROM tdm_deployments_1 ORDER BY 1")
assert new File(basedir, 'target/rows.csv').readLines().tail() == ['1,succeeded', '2,succeeded', '10,ended', '11,current', '20,ended', '21,current']
