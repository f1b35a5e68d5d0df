from decklab.cli.app import main

main()
