import gc


def main() -> None:
    gc.disable()  # the imports make many objects, and next to none are garbage
    from affray import cli

    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
