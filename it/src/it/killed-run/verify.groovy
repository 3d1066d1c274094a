def windows = System.getProperty('os.name').startsWith('Windows')

def maven = { String... arguments ->
    def command = ["$mavenHome/bin/mvn${windows ? '.cmd' : ''}", '-B', '-s', '../interpolated-settings.xml', "-Dmaven.repo.local=$localRepositoryPath"] + arguments.toList()
    new ProcessBuilder(command*.toString()).directory(basedir).redirectErrorStream(true).start()
}
def succeed = { String... arguments ->
    def process = maven(arguments)
    def output = process.text
    assert process.waitFor() == 0 : output
}
def state = {
    succeed('teradata:show', '-Dteradata.outputFile=target/state.csv',
            "-Dteradata.sql=SELECT load_number, (SELECT COUNT(*) FROM DBC.TablesV WHERE TableName NOT IN ('tdm_ledger_1', 'tdm_leases_1')) AS relations FROM #ref('ledger')")
    new File(basedir, 'target/state.csv').readLines().tail()
}
def interrupt = { Closure stop ->
    def process = maven('teradata:build', '-Dteradata.vars={load: 2, slow: true}')
    try {
        def output = process.inputStream.newReader()
        // The hook is rendered when the project compiles, and again just before the write.
        ['Target: ', 'Writing now.'].each { marker -> assert output.lines().anyMatch { it.contains(marker) } }
        sleep 1500
        assert process.alive
        stop(process.toHandle())
        assert process.waitFor(2, java.util.concurrent.TimeUnit.MINUTES)
    } finally {
        process.descendants().each { it.destroyForcibly() }
        process.destroyForcibly()
    }
}

if (!windows) {
    // As with Ctrl-C: the request is aborted, and the run cleans up after itself.
    interrupt { it.destroy() }
    assert state() == ['1,1']
}

// A kill leaves the old row, beside a stage table.
interrupt { handle -> (handle.descendants().toList() + handle)*.destroyForcibly() }
assert state() == ['1,2']

succeed('teradata:build', '-Dteradata.vars={load: 2}')
assert state() == ['2,1']
