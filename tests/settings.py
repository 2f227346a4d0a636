import atexit
import os
import shutil
import tempfile

# Set before the real settings read it, so that no test can touch a person's own home.
os.environ["TRANSLINGUA_HOME"] = tempfile.mkdtemp(prefix="translingua-tests-")
atexit.register(shutil.rmtree, os.environ["TRANSLINGUA_HOME"], ignore_errors=True)

from translingua.settings import *  # noqa: E402, F403
from translingua.settings import DATABASES, HOME  # noqa: E402

# On disk, so that threads and locking behave as they do for users.
DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
