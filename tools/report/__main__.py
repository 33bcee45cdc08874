"""`make report`: measures, then redraws every table and plot from the record."""

import argparse

from tools.report import documents, record

parser = argparse.ArgumentParser(prog="tools.report", description=__doc__)
parser.add_argument("--changed", action="store_true", help="keep the figures of unchanged code")
record.record(keep_unchanged=parser.parse_args().changed)
for path, text in documents.render().items():
    path.write_text(text)
