def log = new File(basedir, 'build.log').text

assert log.contains("The profile's default target, 'production', is a server")
assert !log.contains('Target: ') && !log.contains('password-from-settings')
assert new File(basedir, 'target/teradata/compiled/models/who.sql').text.contains("'etl_user'")
