"""Hallowed Grounds: Braves stand on Grounds and storm Castles, with two or three players."""
