"""The `ghnet` command."""


def main() -> None:
    # Imported late: each worker process imports this module, and needs no command line.
    from ghnet.cli.app import run

    run()


if __name__ == "__main__":
    main()
