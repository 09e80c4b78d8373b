@echo off
rem Sets everything up, then runs the game. Arguments go to `python -m game`.
setlocal
set "python="
call :try py -3.15
call :try py -3.14
call :try py -3.13
call :try py -3.12
call :try py -3.11
call :try py
call :try python
if not defined python goto no_python
%python% "%~dp0environment.py" .
if not "%errorlevel%"=="0" goto failed

set "own=%~dp0..\.venv\Scripts\python.exe"
"%own%" -P -m game %*
rem After a double click on a machine that can have no window, it hosts all the same.
if "%errorlevel% %~1"=="3 " "%own%" -P -m server --open-console
if not "%errorlevel%"=="0" goto failed
exit /b 0

:try
if defined python exit /b
%* "%~dp0environment.py" <nul >nul 2>nul
if "%errorlevel%"=="0" set "python=%*"
exit /b

:no_python
echo Eraser needs a 64-bit Python, 3.11 or newer.
echo If you have the Python install manager, run: py install 3.15
echo If not, get it from python.org. Then run this again.
:failed
rem After a double click the window would close before anyone could read why.
if "%~1"=="" pause
exit /b 1
