"""A history for each thing that could mislead, with every change that each commit makes."""

# ruff: noqa: E501
from tests.histories import History
from tests.libraries.entities import entity

OBJECTIFY = "com.googlecode.objectify.annotation"
LICENCE = "".join(f"// Clause {n} of a long licence.\n" for n in range(20))
METHODS = "".join(f"  int method{n}() {{ return {n}; }}\n" for n in range(12))


def cat(body, **more):
    return {"Cat.java": entity(body, **more)}


TRAPS = {
    "kinds": [
        (cat("int a; @Id long b;"), "Cat.a added, Cat.b added"),
        (cat("private long a = 1; @Id long b;"), "Cat.a type, Cat.a initializer, Cat.a visibility"),
        (cat('private long a = 1; @Id @AlsoLoad("x") long b;'), "Cat.b annotations"),
        (cat('private long a = 1; @Id @AlsoLoad("y") long b; @PostLoad void m() {}'), "Cat.b annotations"),
        (cat('@Id @AlsoLoad("y") long b;', annotation='@Entity("cats")'), "Cat.a removed"),
        ({"Cat.java": None}, "Cat.b removed"),
    ],
    "spelling": [
        (
            cat('@Id @Indexed(a = 1, b = {2}) int a, b[] = {1}; Map<A,B> c; @Property("x") int d;'),
            "Cat.a added, Cat.b added, Cat.c added, Cat.d added",
        ),
        (
            cat(
                '@Indexed(b={2,},a=1)\r\n@Id() int a;\n@Indexed(a=1, b={2}) @Id int[] b = { 1 /* one */ };\nMap< A, B > c; @dev.morphia.annotations.Property(value = "x") int d;'
            ),
            "",
        ),
        (
            cat(
                '@Id @Indexed(a = 1, b = {2}) int a, b[] = {1}; Map<A,B> c; @Property("x") int d; // int e;\n static String f = "int g; @AlsoLoad"; void m() { int h; class L { int i; } }'
            ),
            "",
        ),
        (cat('String s = "a b";'), "Cat.a removed, Cat.b removed, Cat.c removed, Cat.d removed, Cat.s added"),
        (cat('String s = "a  b";'), "Cat.s initializer"),
    ],
    "nested": [
        (
            cat("int a; List<Toy> toys; class Toy { int a; } static class Builder { int b; } enum K { X; int k; }"),
            "Cat.a added, Cat.toys added, Cat.Toy.a added",
        ),
        (
            cat("int a; List<Toy> toys; class Toy { long a; } static class Builder { } @Embedded record R(int r) {}"),
            "Cat.Toy.a type, Cat.R.r added",
        ),
    ],
    "jpa": [
        (cat("@Id int a; @PrePersist void m() {}", imports="javax.persistence.* com.googlecode.objectify.*"), ""),
        (cat("int b;", imports=f"javax.persistence.Entity {OBJECTIFY}.*"), ""),
        ({"Dog.java": f'// import {OBJECTIFY}.Entity;\n/** @Entity */ class Dog {{ String s = "@Entity"; }}'}, ""),
    ],
    "adopted": [
        (cat("int a;", imports="", annotation=""), "Cat.a added"),
        (cat("int a; int b;", imports="", annotation=""), "Cat.b added"),
        (cat("int a; int b; @OnLoad void m() {}", imports=f"{OBJECTIFY}.Entity {OBJECTIFY}.OnLoad"), ""),
        (cat("int a; int b;", imports="", annotation=""), ""),
    ],
    "renamed": [
        (cat("int a;" + METHODS), "Cat.a added"),
        ({"Cat.java": None, "Lion.java": entity("int a;\nint b;" + METHODS, "Lion")}, "Lion.b added"),
        (
            {
                "Lion.java": None,
                "big/Lion.java": entity("int a; long b;", "Lion", "org.mongodb.morphia.annotations.Entity"),
            },
            "Lion.b type",
        ),
        (cat("int z;"), "Cat.z added"),
    ],
    "broken": [
        (cat("int a; int b;"), "Cat.a added, Cat.b added"),
        (cat("int a; int b; int c"), ""),
        (cat("int a; {{ int c;"), ""),
        (cat("int a; int c;"), "Cat.b removed, Cat.c added"),
        (cat("int a; int c; }"), ""),
    ],
    "branches": [
        (cat("int a; int old;"), "Cat.a added, Cat.old added"),
        (cat("int a; int left;"), "Cat.left added, Cat.old removed"),
        (cat("long a; int old; int right;"), "Cat.a type, Cat.right added", 0),
        (cat("long a; int left; int right;"), "", 1, 2),
        (cat("long a; int left; int right; int side;"), "Cat.side added"),
        (cat("long a; int left; short right;"), "Cat.right type", 3),
        (cat("<<<<<<< HEAD"), "", 4, 5),
        (cat("long a; short right; int side; int evil;"), "Cat.left removed, Cat.evil added"),
        ({"README": "."}, "", 7),
        (cat("long a; short right; int side;"), "Cat.evil removed", 7, 8),
    ],
    "modern": [
        (
            cat('@I(o = @O(a = 1, b = 2)) @A("x") int a; B b; class B { C c; } class C { int d; }'),
            "Cat.a added, Cat.b added, Cat.B.c added, Cat.C.d added",
        ),
        (
            cat(
                '@I(o = {@O(b = 2, a = 1)}) @A({"x"}) int a; // .\rB b; class B { C c; } class C { long d; }\nboolean m(Object o) { return o instanceof Q.P(int x); }'
            ),
            "Cat.C.d type",
        ),
    ],
    "strangers": [
        ({"Cat.java": LICENCE + entity("long id;\nint legs;")}, "Cat.id added, Cat.legs added"),
        (
            {"Cat.java": None, "Bill.java": LICENCE + entity("String id;\nint sum;", "Bill")},
            "Cat.id removed, Cat.legs removed, Bill.id added, Bill.sum added",
        ),
    ],
    "odd": [
        (
            {
                "caf\udce9\n*/Cat.java": entity("int a; // caf\xe9").encode("latin-1"),
                "Link.java": (b"120000", "dev.morphia"),
            },
            "Cat.a added",
        ),
        (
            {"Dog.JAVA": entity("int b;", "Dog").encode("utf-16"), "Huge.java": entity("int c;" + " " * 10**6, "Huge")},
            "Dog.b added",
        ),
    ],
}


def write_traps(folder, commits=None):
    """Returns each history by its name."""
    histories = {name: History(folder / f"{name}.git") for name in TRAPS}
    for name, history in histories.items():
        add_commits(history, TRAPS[name], 0, commits)
    return histories


def add_commits(history, steps, first, end):
    for number, (files, _, *parents) in list(enumerate(steps))[first:end]:
        history.commit(f"c{number}", files, *(f"c{parent}" for parent in parents))
    history.write()
