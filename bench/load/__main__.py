"""Runs a function with Django set up, apart from the load tool: MODULE FUNCTION, JSON in, out."""

import json
import sys
from importlib import import_module

import django

from school import data_folder

data_folder.prepare()
django.setup()
function = getattr(import_module(f"bench.load.{sys.argv[1]}"), sys.argv[2])
json.dump(function(**json.load(sys.stdin)), sys.stdout)
