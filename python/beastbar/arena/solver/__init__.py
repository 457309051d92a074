"""Equilibria of Beast Arena for two players."""
