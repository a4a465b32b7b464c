"""Following a guide: its commands, as written, in an empty folder."""

import json
import re

from tests.runs import ROOT
from tests.vendors.shell import shell


def follow(guide, folder, timeout=600):
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/guides" / guide).read_text(), re.DOTALL))
    script = re.sub(r"(.*?) +# exits with (\d)", r"status=0; \1 || status=$?; test $status = \2", script)
    done = shell(folder, script, timeout)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
    return done.stdout


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def first_transcript(run):
    return min((run / "transcripts").glob("*.jsonl"))
