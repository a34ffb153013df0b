"""The set-up page: drafts, and the rules, creatures and party that go into them."""
