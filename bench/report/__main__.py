"""`make report`: measures, then redraws every table and plot from the record."""

import argparse

from bench.report import documents, record

parser = argparse.ArgumentParser(prog="bench.report", description=__doc__)
parser.add_argument("--redraw", action="store_true", help="keep the recorded figures")
if not parser.parse_args().redraw:
    record.record()
for path, text in documents.render().items():
    path.write_text(text)
