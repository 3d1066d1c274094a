def log = new File(basedir, 'build.log').text

assert log.contains('src/main/seeds/seeds.yml:5:22: The test unique_payments_order_id found 1 row.')
assert log.indexOf('Docs: ') in 1..log.indexOf('BUILD FAILURE')
assert log.contains('Skipped, with the tests')
assert !log.contains('\tat ')
assert new File(basedir, 'target/surefire-reports/TEST-teradata-models.xml').text.contains('failures="1"')
