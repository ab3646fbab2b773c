from emptyseat.cli import main

main()
