"""`bundle` and `verify`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rdma_conformance.errors import InputError

if TYPE_CHECKING:
    from rdma_conformance.reporting.submission.verify import Check

_MOST_OBJECTIONS = 10


def bundle(
    results: Annotated[Path, typer.Argument(metavar="DIR", help="A results folder.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The ZIP file to write.", show_default="DIR/submission.zip")
    ] = None,
    all_traces: Annotated[
        bool,
        typer.Option(
            "--all-traces", help="Include the traces of passing tests too. The run must have had --all-traces."
        ),
    ] = False,
    sign: Annotated[
        Path | None, typer.Option(metavar="KEY", help="Sign it with this private key, from ssh-keygen or openssl.")
    ] = None,
) -> None:
    """Pack a run into one file for a customer.

    The file holds the results, profiles, report and traces, with their hashes.
    """
    from rdma_conformance.cli.console import say
    from rdma_conformance.reporting.attached import attached, attached_in_words
    from rdma_conformance.reporting.stored import BUNDLE_FILE, load_results
    from rdma_conformance.reporting.submission.archive import sha256_of, write_bundle
    from rdma_conformance.reporting.submission.keys import read_signing_key

    if out and (out.suffix.lower() != ".zip" or out.is_dir()):
        raise InputError(f"--out names a file that ends in .zip, not {out}")
    key = read_signing_key(sign) if sign else None
    folder, loaded = load_results(results)
    target = out or folder / BUNDLE_FILE
    print(f"{target}: {write_bundle(folder, loaded, target, all_traces, key):,} files")
    print(f"SHA-256 {sha256_of(target)}")
    if key:
        print(f"Signed by {key.public.fingerprint}")
    say(f"Attached: {attached_in_words(loaded)}")
    for protocol in loaded["protocols"] if attached(loaded) != ["reference"] else ():
        if "profile" in protocol and "version" not in protocol["profile"]:
            say(f"The {protocol['name']} profile has no `version`, so the bundle does not name the device's build.")


def verify(
    path: Annotated[Path, typer.Argument(metavar="BUNDLE", help="A file that `bundle` wrote.")],
    policy: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A YAML file with the conditions that the run must meet.")
    ] = None,
    keys: Annotated[
        list[Path] | None,
        typer.Option("--key", metavar="PUBLIC", help="Require a signature by this public key, or by one of several."),
    ] = None,
) -> None:
    """Check a bundle from a vendor.

    It checks the hashes, judges the traces again, and checks the run against your --policy.
    """
    from rdma_conformance.cli.console import say
    from rdma_conformance.reporting.submission.archive import sha256_of
    from rdma_conformance.reporting.submission.keys import read_public_key
    from rdma_conformance.reporting.submission.policy import load_policy
    from rdma_conformance.reporting.submission.verify import verify_bundle

    if path.is_dir():
        raise InputError(f"{path} is a folder; give the ZIP file that `bundle` makes of it")
    verification = verify_bundle(path, load_policy(policy) if policy else None, [*map(read_public_key, keys or ())])
    lines = [f"SHA-256 {sha256_of(path)}"]
    lines += _describe_run(verification.results) if verification.results else []
    lines += ["", *(line for check in verification.checks for line in _describe_check(check))]
    lines += [*(f"note {note}" for note in verification.notes), ""]
    if not verification.accepted:
        lines.append("Rejected.")
    elif verification.unchecked:
        lines.append(f"The files are intact, but what they claim was not checked: {verification.unchecked}.")
    else:
        lines.append(
            "Accepted."
            if policy
            else "The bundle is intact. Give --policy to check the run against your own conditions."
        )
    for line in lines:
        say(line.replace("\n", " "))
    raise typer.Exit(0 if verification.accepted else 1)


def _describe_run(results: dict[str, Any]) -> list[str]:
    from rdma_conformance.reporting.attached import attached_in_words, identity
    from rdma_conformance.reporting.wording import LABELS, build_name, musts, resumption, tally

    lines = []
    for protocol in results["protocols"]:
        profile = identity(results, protocol) or {"name": results["device"]}
        device = filter(None, [profile["name"], profile.get("vendor"), build_name(profile.get("version", "not given"))])
        lines.append(f"Judged for {protocol['title']} {protocol['version']}: {', '.join(device)}")
    lines.append(f"Attached: {attached_in_words(results)}")
    suite, seed = results["suite"]["version"], results["options"].get("seed")
    lines.append(f"Run {results['started']}, suite {suite}, seed {seed}")
    lines += [f"Resumed: {old}"] if (old := resumption(results)) else []
    return [*lines, f"{LABELS[results['conformance']]}. {tally(results)}.", musts(results)]


def _describe_check(check: "Check") -> list[str]:
    lines = [f"{'NO ' if check.objections else 'yes'}  {check.claim}"]
    lines += [f"       {objection}" for objection in check.objections[:_MOST_OBJECTIONS]]
    if rest := check.objections[_MOST_OBJECTIONS:]:
        lines.append(f"       and {len(rest):,} more")
    return lines


def register(app: typer.Typer) -> None:
    app.command()(bundle)
    app.command()(verify)
