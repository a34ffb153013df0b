"""Play by post: the replies to a post, the fight as posts, and the check of its dice."""

from affray.post.flavours import FORMATS
from affray.post.posting import Posted, post
from affray.post.replies.playing import Replies, take_replies
from affray.post.verdict import Verdict
from affray.post.verifying import verify

__all__ = ["FORMATS", "Posted", "Replies", "Verdict", "post", "take_replies", "verify"]
