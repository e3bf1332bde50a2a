from holdover.cli.main import run

run()
