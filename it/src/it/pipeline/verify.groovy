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
def onServer = { String goal, version, int exit, String... more ->
    new File(localRepositoryPath, 'com/example/ledger').deleteDir()
    maven(server, exit, *(["io.teradatamodels:teradata-models-maven-plugin:$plugin:$goal", "-Dteradata.artifact=com.example:ledger:$version", '-Dteradata.target=prod',
            "-Dteradata.repository=${new File(basedir, 'releases').toURI()}"] + more.toList())*.toString())
}
onServer('apply', 1, 0)

edit('pom.xml', '<version>1</version>', '<version>2</version>')
edit('src/main/models/balances.sql', 'id, balance', 'id, NULLIF(balance + 1, 11) AS balance')
maven(basedir, 1, 'teradata:build', '-Dteradata.target=ci', '-Dteradata.select=state:modified+', '-Dteradata.defer', '-Dteradata.state=com.example:ledger:1', '-Dteradata.stateTarget=prod')
assert built() == [balances: 'error', not_null_balances_balance: 'fail', history: 'skipped']

edit('src/main/models/balances.sql', 'NULLIF(balance + 1, 11)', 'balance + 1')
assert maven(basedir, 0, 'teradata:retry').contains('Deferred to the state: prod.accounts.')
assert built() == [balances: 'success', not_null_balances_balance: 'pass', history: 'success']

def review = maven(basedir, 0, 'teradata:diff', 'teradata:plan', '-Dteradata.target=ci', '-Dteradata.left=balances', '-Dteradata.key=id', '-Dteradata.state=../pipeline-server/target/teradata')
assert review.contains('Of the 2 in both, 2 differ.') && review.contains('Create  ci.accounts (seed)')

// Release 2 also brings a migration, renames the snapshot, and has a test that only production's rows fail.
def write = { String path, String text -> new File(basedir, path).with { parentFile.mkdirs(); it.text = text } }
write('src/main/migrations/V1__create_holds.sql', 'CREATE MULTISET TABLE ${target.schema}.holds (id INTEGER);')
assert new File(basedir, 'src/main/snapshots/history.sql').renameTo(new File(basedir, 'src/main/snapshots/versions.sql'))
edit('src/main/snapshots/versions.sql', "'unique_key'", "'renamed_from': 'history', 'unique_key'")
write('src/test/sql/no_version_ends.sql', "SELECT id FROM #ref('versions') WHERE dbt_valid_to IS NOT NULL")
// The first release's build has left its own history in the default target.
new File(basedir, 'target/teradata/local.duckdb').delete()
maven(basedir, 0, 'deploy')

def prod = { String query ->
    maven(basedir, 0, 'teradata:show', '-Dteradata.target=prod', '-Dteradata.limit=-1', '-Dteradata.outputFile=target/rows.csv', "-Dteradata.sql=$query")
    new File(basedir, 'target/rows.csv').readLines().tail()
}
def state = { String snapshot ->
    prod("""SELECT balance, CAST(CASE WHEN dbt_valid_to IS NULL THEN 'current' ELSE 'ended' END AS VARCHAR(10)) FROM prod.$snapshot
            UNION ALL SELECT balance, 'balance' FROM prod.balances
            UNION ALL SELECT CAST(version AS INTEGER), status FROM prod.tdm_deployments_1
            UNION ALL SELECT COUNT(*), 'holds' FROM prod.holds ORDER BY 1, 2""".replaceAll(/\s+/, ' '))
}
def first = ['10,balance', '10,current', '20,balance', '20,current']

assert onServer('apply', 2, 1, '-Dteradata.atomic').contains('Nothing was published')
assert state('history') == ['0,holds', '1,succeeded', '2,failed'] + first

edit('pom.xml', '<version>2</version>', '<version>3</version>')
edit('src/test/sql/no_version_ends.sql', 'IS NOT NULL', '< dbt_valid_from')
maven(basedir, 0, 'deploy')
onServer('apply', 3, 0, '-Dteradata.atomic')
assert state('versions') == ['0,holds', '1,succeeded', '2,failed', '3,succeeded', '10,ended', '11,balance', '11,current', '20,ended', '21,balance', '21,current']

onServer('rollback', 3, 0)
assert state('history') == ['0,holds', '1,succeeded', '2,failed', '3,undone'] + first
