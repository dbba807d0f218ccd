import logging
import os
import re
import signal
import socket
import subprocess
import sys

import pytest
import requests

from skillsift.server.running import KEY_VARIABLE, warn_if_exposed


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGTERM")
def test_it_serves_on_loopback_logs_no_text_and_stops_cleanly(tmp_path):
    taxonomy = tmp_path / "skills.txt"
    taxonomy.write_text("glass blowing\nkiln repair\n")
    flags = ["--port", "0", "--method", "exact", "--taxonomy", taxonomy, "--with-text"]
    with (
        subprocess.Popen(
            [sys.executable, "-m", "skillsift", "serve", *flags],
            env=os.environ | {KEY_VARIABLE: "sesame"},
            stderr=subprocess.PIPE,
            text=True,
        ) as process,
        requests.Session() as session,
    ):
        try:
            serving = next(line for line in process.stderr if "Serving" in line)
            url = re.search(r"http://127\.0\.0\.1:\d+", serving)[0] + "/v1/extract?q=SECRET"
            session.trust_env = False
            body = {"texts": ["SECRET kiln repair"]}
            assert session.post(url, json=body).status_code == 401
            session.headers["Authorization"] = "Bearer sesame"
            assert session.post(url, json={"texts": "SECRET"}).status_code == 422
            (record,) = session.post(url, json=body).json()["results"]
        finally:
            process.send_signal(signal.SIGTERM)
        said = process.stderr.read()
    assert record["text"] == "SECRET kiln repair"
    assert record["mentions"][0]["links"][0]["label"] == "kiln repair"
    assert process.returncode == 0
    assert not re.search("SECRET|sesame|Traceback", said)


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("serve", "--port", port)
    assert result.exit_code == 2
    assert f"Port {port} is in use" in result.stderr


def test_a_malformed_host_is_named(cli):
    result = cli("serve", "--host", "a..b")
    assert result.exit_code == 2
    assert "--host 'a..b'" in result.stderr


def test_a_key_that_no_header_can_carry_is_refused_and_not_shown(cli, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "sésame")
    result = cli("serve", "--port", 0)
    assert result.exit_code == 2
    assert KEY_VARIABLE in result.stderr
    assert "sésame" not in result.stderr


def test_a_missing_extra_names_its_install_command(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    result = cli("serve")
    assert result.exit_code == 2
    assert 'pip install ".[server]"' in result.stderr


@pytest.mark.parametrize(
    ("address", "key", "warns"),
    [
        ("0.0.0.0", None, True),
        ("::", None, True),
        ("0.0.0.0", "sesame", False),
        ("127.0.0.1", None, False),
        ("::1", None, False),
    ],
)
def test_beyond_loopback_without_a_key_warns(caplog, monkeypatch, address, key, warns):
    monkeypatch.setattr(logging.getLogger("skillsift"), "propagate", True)
    warn_if_exposed(address, key)
    assert (KEY_VARIABLE in caplog.text) == warns
