['first models', 'second', 'third'].eachWithIndex { module, index ->
    assert new File(basedir, "$module/target/numbers.csv").readLines() == ['n', "${index + 1}".toString()]
}
return true
