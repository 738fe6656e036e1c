"""The page for a guest in a browser.

The host draws HTML from the seat's view and sends it over a socket, and the page's script passes taps back.
No rule, figure or sentence is worked out in the browser.
"""
