import threading
import time
from contextlib import ExitStack

import httpx2
import pytest

from wikiprose.review.server import serving


@pytest.fixture
def serve():
    """Starts the app on a folder, and returns a client for a config's API once all is indexed."""
    with ExitStack() as stack:

        def start(folder, config):
            server, address, invitation = stack.enter_context(serving(folder, config, 0))
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            stack.callback(server.shutdown)
            client = httpx2.Client(base_url=f"{address}api/{config}/", trust_env=False, timeout=60)
            stack.enter_context(client)
            client.address, client.invitation = address, invitation
            while not client.get("overview").json()["complete"]:
                time.sleep(0.02)
            return client

        yield start
