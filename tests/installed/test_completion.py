"""Types into the real shells. There `unclip` is a function that notes the words which it gets."""

import os
import pty
import re
import subprocess
import threading

import pytest

TYPED = {
    "--forma\tj\t": "--format|jpg",
    "--format=e\t": "--format=exr",
    "--sidecar r\t--overw\t": "--sidecar|rawtherapee|--overwrite",
    "--device o\t": "--device|opencl",
    "selft\t": "selftest",
    "x selft\t": "x|selft",
    "bench --bat\t": "bench|--batch",
    "--bat\t": "--bat",
    "compare --forma\t": "compare|--forma",
    "completion z\t": "completion|zsh",
    "my\t-o my\t": "my photo;$x.cr2|-o|my photo;$x.cr2",
    "--config my\t": "--config|my photo;$x.cr2",
    "--threads my\t": "--threads|my",
    "compare my\t": "compare|my photo;$x.cr2",
}
NOTE = 'unclip() { local IFS="|"; echo "$*" >>words; }'
SHELLS = {
    "bash": (".bashrc", "source /usr/share/bash-completion/bash_completion", "source <(unclip completion bash)", NOTE),
    "zsh": (".zshrc", "autoload compinit; compinit -u", "source <(unclip completion zsh)", NOTE),
    "fish": (
        ".config/fish/config.fish",
        "",
        "unclip completion fish | source",
        "function unclip; string join -- '|' $argv >>words; end",
    ),
}


def type_into(shell, home, settings, keys):
    keyboard, terminal = pty.openpty()
    process = subprocess.Popen(
        ["setsid", "--ctty", "--wait", shell, "-i"],
        cwd=home,
        env={"HOME": str(home), "TERM": "xterm", **settings},
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
    )
    os.close(terminal)
    watchdog = threading.Timer(120, process.kill)
    watchdog.start()
    os.write(keyboard, keys.encode())
    try:
        while os.read(keyboard, 4096):
            pass
    except OSError:  # the shell has closed its terminal
        pass
    watchdog.cancel()
    process.wait()
    os.close(keyboard)


@pytest.mark.parametrize("source", ["installation", "command"])
@pytest.mark.parametrize("shell", SHELLS)
def test_the_shell_completes(shell, source, prefix, tmp_path):
    start_file, start, load, note = SHELLS[shell]
    settings = {"PATH": f"{prefix}/bin:/usr/bin:/bin"}
    if source == "installation":
        load = ""
        if str(prefix) != "/usr":  # where every shell looks by itself
            settings["XDG_DATA_DIRS"] = f"{prefix}/share"
            start = f"fpath+={prefix}/share/zsh/site-functions; {start}" if shell == "zsh" else start
    (tmp_path / ".local/share/fish/generated_completions").mkdir(parents=True)  # or fish reads every manual page
    (tmp_path / start_file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / start_file).write_text("\n".join([start, load, note, ""]))
    (tmp_path / "my photo;$x.cr2").touch()

    type_into(shell, tmp_path, settings, "".join(f"unclip {keys}\n" for keys in TYPED) + "exit\n")
    assert dict(zip(TYPED, (tmp_path / "words").read_text().splitlines(), strict=True)) == TYPED


@pytest.mark.parametrize("command", ["", "compare", "evaluate", "bench"])
def test_the_flags_offered_are_those_of_the_help(command, run):
    flags = re.findall(r"^ +(?:-\w, *)?(--[\w-]+)", run("unclip", *command.split(), "--help"), re.MULTILINE)
    offers = run("fish", "--no-config", "-c", f"unclip completion fish | source; complete -C 'unclip {command} --'")
    assert len(flags) > 3
    assert sorted(line.split()[0] for line in offers.splitlines()) == sorted(flags)


def test_another_shell_is_wrong_usage(run):
    assert "tcsh is not one of bash" in run("sh", "-c", "unclip completion tcsh 2>&1", status=2)
