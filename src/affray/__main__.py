import gc


def main() -> None:
    gc.set_threshold(20_000)  # starting up makes many objects, and few are garbage. So this comes before the imports.
    from affray import cli

    cli.main()


if __name__ == "__main__":
    main()
