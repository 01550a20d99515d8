"""Make the built site self-contained: copy in its scripts, and point the pages at them. Tune its search."""

import re
import shutil
from importlib.resources import files
from pathlib import Path

from docsite.search import tune_search

ROOT = Path(__file__).parents[1]
# require.js comes last, because KaTeX and the theme's scripts break if they see its `define`.
LOADER = """<script>
addEventListener("load", async () => {
  for (const src of ["vendor/require.js", "vendor/widgets/embed-amd.js"])
    await new Promise((onload) =>
      document.head.append(Object.assign(document.createElement("script"), { src, onload })));
});
</script>"""


def main() -> None:
    site, modules = ROOT / "_docs", ROOT / ".tools/web/node_modules"
    shutil.copytree(modules / "katex/dist", site / "vendor/katex", dirs_exist_ok=True)
    unused = shutil.ignore_patterns("*.map", "embed.js", "libembed-amd.js")
    shutil.copytree(
        modules / "@jupyter-widgets/html-manager/dist", site / "vendor/widgets", ignore=unused, dirs_exist_ok=True
    )
    shutil.copy(modules / "requirejs/require.js", site / "vendor")
    (site / "anywidget.js").write_bytes((files("anywidget") / "nbextension/index.js").read_bytes())
    tune_search(site)
    for page in site.rglob("*.html"):
        html = re.sub(
            r'<script[^>]* src="https://[^>]*></script>|<script[^>]*>define\(.jquery.*?</script>',
            "",
            page.read_text("utf-8"),
        )
        top = "../" * (len(page.relative_to(site).parts) - 1)
        html = re.sub(r'"[./]*vendor/katex/', f'"{top}vendor/katex/', html)
        html = html.replace("</head>", '<link rel="icon" href="data:,"></head>')
        page.write_text(html.replace("</body>", f"{LOADER}</body>") if "widget-view+json" in html else html, "utf-8")


if __name__ == "__main__":
    main()
