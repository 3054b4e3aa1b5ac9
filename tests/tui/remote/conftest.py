from tests.net.conftest import own_home  # noqa: F401 (so that no test writes to the user's own SSH keys)
