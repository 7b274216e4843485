"""The leak test, which docs/leaks.md describes: does the measured image act on its secrets?"""
