"""What each command takes. A class's docstring is its command's help, and its fields are the options."""

# ruff: noqa: F403 (the modules are parts of one list)
from ghnet.options.commands.data import *
from ghnet.options.commands.declared import *
from ghnet.options.commands.graphs import *
from ghnet.options.commands.libraries import *
from ghnet.options.commands.mentions import *
from ghnet.options.commands.networks import *
from ghnet.options.commands.starting import *
from ghnet.options.commands.tables import *
