"""Haulage on a machine whose home network is a second loopback address."""

from runpy import run_module

from haulage.table.web import network

ADDRESS = "127.0.0.2"

if __name__ == "__main__":
    network.home_addresses = lambda: [ADDRESS]
    run_module("haulage", run_name="__main__")
