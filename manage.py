#!/usr/bin/env python
from translingua.cli import main

if __name__ == "__main__":
    main()
