"""check_links.py PREFIX: fails if a link in the installed manual leads nowhere, or outside."""

import re
import sys
from pathlib import Path

prefix = Path(sys.argv[1]).resolve()
links = [
    (page, target)
    for page in (prefix / "share" / "doc").rglob("*.md")
    for target in re.findall(r"\]\(([^):#]+)[)#]", page.read_text())
]
if not links:
    sys.exit("the manual has no links")
broken = [
    f"{page}: {target}"
    for page, target in links
    if not ((file := (page.parent / target).resolve()).exists() and file.is_relative_to(prefix))
]
sys.exit("\n".join(broken) or 0)
