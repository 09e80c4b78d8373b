@echo off
rem Sets everything up, then runs the game. Arguments go to `python -m game`.
setlocal
set "project=%~dp0.."
set "venv=%project%\.venv"
if exist "%venv%\Scripts\pip.exe" goto install

set "python="
call :try py -3.13
call :try py -3.12
call :try py -3.11
call :try python
if not defined python goto no_python
%python% -m venv --clear "%venv%"
if errorlevel 1 goto failed

:install
set "same=import filecmp, os, sys; sys.exit(not (os.path.exists(sys.argv[2]) and filecmp.cmp(*sys.argv[1:], False)))"
"%venv%\Scripts\python.exe" -c "%same%" "%project%\pyproject.toml" "%venv%\installed"
if not errorlevel 1 goto play
echo Installing into .venv, which takes a minute the first time
"%venv%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check --editable "%project%"
if errorlevel 1 goto failed
copy /y "%project%\pyproject.toml" "%venv%\installed" >nul

:play
"%venv%\Scripts\python.exe" -P -m game %*
if errorlevel 1 goto failed
exit /b 0

:try
if defined python exit /b
%* -c "import sys; sys.exit(sys.version_info[:2] not in [(3, 11), (3, 12), (3, 13)])" >nul 2>nul
if not errorlevel 1 set "python=%*"
exit /b

:no_python
echo Eraser needs Python 3.11, 3.12 or 3.13. Install one from python.org, and run this again.
:failed
rem After a double click the window would close before anyone could read why.
if "%~1"=="" pause
exit /b 1
