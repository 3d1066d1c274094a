@echo off
rem Written by mvn teradata:editor. It speaks the Language Server Protocol on standard input and output.
setlocal
set "java=MAVENS_JAVA.exe"
if not exist "%java%" set "java=java"
"%java%" -XX:+UseSerialGC -XX:+DisplayVMOutputToStderr -jar "%~dp0language-server.jar" "%~dp0.."
