def project = new File(basedir, 'bike-rentals')
def log = new File(basedir, 'build.log').text

assert new File(project, '.gitignore').text.contains('target/')
assert new File(project, 'README.md').text.contains('## On Teradata')
assert new File(project, 'target/teradata/docs/index.html').text.contains('station_usage')
assert !log.readLines().any { it.startsWith('[WARNING] src/') }
assert log.contains('teradata:run-operation') && log.contains('The connection works.')

// A second build leaves the models, the sources, the ledger, the table of leases and no work table.
assert new File(project, 'target/objects.csv').readLines().tail().sort() == [
    'daily_revenue', 'dock_counts', 'dock_counts_error_1', 'dock_counts_error_2', 'dock_counts_load_log', 'fare_plans', 'purge_dock_counts', 'repairs', 'rider_history', 'rider_totals', 'riders',
    'station_usage', 'station_usage', 'stations', 'stg_riders', 'stg_trips', 'tdm_leases_1', 'tdm_ledger_1', 'trips']
assert new File(project, 'target/usage.csv').readLines().contains('2,Old Market,0,2,7.20,0')

def jar = new java.util.zip.ZipFile(new File(project, 'target/bike-rentals-1.0-SNAPSHOT.jar'))
def packed = jar.withCloseable { it.entries().toList()*.name }
assert packed.contains('META-INF/teradata-models/1/src/main/models/marts/station_usage.sql')
assert !packed.any { it.contains('profiles') || it.contains('src/test/sources') }
assert new File(project, 'target/surefire-reports/TEST-teradata-models-unit.xml').text.contains('tests="2" failures="0" errors="0"')
