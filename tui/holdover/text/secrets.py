"""Masks tokens and keys. Only known shapes count, so commit ids and ordinary words pass."""

import re

MASK = "[masked]"
_RUN = r"[A-Za-z0-9_-]"

# Each pattern runs only when one of its plain-text hints is there: most text never compiles any.
_SHAPES: tuple[tuple[tuple[str, ...], str], ...] = (
    (("sk-",), rf"(?<![A-Za-z0-9-])sk-(?={_RUN}{{0,200}}[0-9A-Z]|[a-z]{{20}}|ant-|proj-){_RUN}{{20,}}"),
    (("k_live_", "k_test_", "whsec_"), r"(?<![A-Za-z0-9])(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}"),
    (("ghp_", "gho_", "ghu_", "ghs_", "ghr_"), r"gh[pousr]_[A-Za-z0-9]{20,}"),
    (("github_pat_", "glpat-", "pypi-ag"), rf"(?:github_pat_|glpat-|pypi-Ag){_RUN}{{20,}}"),
    (("hf_", "npm_", "gsk_", "xai-"), r"(?<![A-Za-z0-9])(?:hf_|npm_|gsk_|xai-)[A-Za-z0-9]{30,}"),
    (("xox", "xapp-"), r"(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,}"),
    (("akia", "asia"), r"(?<![A-Z0-9])A[KS]IA[A-Z0-9]{16}(?![A-Z0-9])"),
    (("aiza", "ya29."), rf"(?:AIza|ya29\.){_RUN}{{30,}}"),
    (("eyj",), rf"(?<!{_RUN})eyJ{_RUN}{{8,}}\.{_RUN}{{8,}}\.{_RUN}{{8,}}"),
    (("hooks.slack.com",), r"(?P<keep>hooks\.slack\.com/services/)[\w/]{20,}"),
    (
        ("private key",),
        r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----"
        r"(?:[\s\S]{0,8000}?-----END [A-Z ]*-----|(?:\s+[A-Za-z0-9+/=]{16,})*)",
    ),
    (("bearer ", ": basic "), r"(?i)(?P<keep>bearer |: basic )(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{20,}=*"),
    (("://",), r"(?P<keep>://[^\s:/@]{0,100}:)[^\s/@$<{\[]{3,200}(?=@)"),
    (
        ("key", "token", "secret", "passw"),
        r"(?ai)(?P<keep>(?:(?:api|access|secret|private)[_ -]?key|token|secret|passw(?:or)?d)"
        r"[\"']?[ \t]?[=:][ \t]?[\"']?)(?=[\w+/-]{0,200}\d)(?=\d{0,200}[a-z])[\w+/-]{16,}=*(?![\w(/-]|\.\w)",
    ),
)


def mask(text: str) -> str:
    if len(text) < 12:
        return text
    lowered = text.lower()
    for hints, pattern in _SHAPES:
        for hint in hints:
            if hint in lowered:
                text = re.sub(pattern, lambda found: found.groupdict().get("keep", "") + MASK, text)
                break
    return text
