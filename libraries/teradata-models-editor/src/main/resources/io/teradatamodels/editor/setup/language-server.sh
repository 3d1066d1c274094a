#!/bin/sh
# Written by mvn teradata:editor. It speaks the Language Server Protocol on standard input and output.
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 1
java='MAVENS_JAVA'
[ -x "$java" ] || java=java
exec "$java" -XX:+UseSerialGC -XX:+DisplayVMOutputToStderr -jar "$here/language-server.jar" "$here/.."
