from spacemaze.cli import main

main()
