"""Invented Java classes."""


def entity(body, name="Cat", imports="dev.morphia.annotations.*", annotation="@Entity"):
    listed = "".join(f"import {found};\n" for found in imports.split())
    return f"package zoo;\n{listed}\n{annotation}\npublic class {name} {{\n{body}\n}}\n"
