from lexeval.cli import main

main()
