"""What the tests of subcommands share."""

import pytest

from sw_console.cli import main


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        assert main([str(each) for each in arguments]) == status
        return capsys.readouterr()

    return run
