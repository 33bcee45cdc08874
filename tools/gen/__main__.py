from tools import ROOT
from tools.gen import generate_all

for name, text in generate_all().items():
    path = ROOT / name
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        print(f"wrote {name}")
