import sys

from saber_kem._cli import main

sys.exit(main())
