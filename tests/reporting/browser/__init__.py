"""Tests in Chromium.

They are a package so that they share one browser, and Playwright's event loop ends before other tests need their own.
"""
