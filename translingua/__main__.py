from translingua.cli import main

main()
