"""Private. What the page is shown of a position, so that it need know no rule. All of it is made from views."""
