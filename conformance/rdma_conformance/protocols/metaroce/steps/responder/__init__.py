"""Steps in which the suite initiates and the device responds.

A scenario prepares named messages, sends their packets in any order, and says what it expects of them.
"""
