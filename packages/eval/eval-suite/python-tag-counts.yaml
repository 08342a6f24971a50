language: Python
title: Count tags with Counter
files:
  blog/tags.py: |
    def top_tags(posts, limit=5):
        counts = {}
        for post in posts:
            for tag in set(post.tags):
                counts[tag] = counts.get(tag, 0) + 1
        ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
        return [tag for tag, _ in ranked[:limit]]
  blog/sidebar.py: |
    from blog.tags import top_tags


    def sidebar(posts):
        return {"tags": top_tags(posts, limit=10)}
edits:
  - path: blog/tags.py
    replace: |
      def top_tags(posts, limit=5):
          counts = {}
          for post in posts:
              for tag in set(post.tags):
                  counts[tag] = counts.get(tag, 0) + 1
          ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
          return [tag for tag, _ in ranked[:limit]]
    with: |
      from collections import Counter


      def top_tags(posts, limit=5):
          counts = Counter(tag for post in posts for tag in set(post.tags))
          return sorted(counts, key=lambda tag: (-counts[tag], tag))[:limit]
expected: []
rejected:
  - path: blog/tags.py
    code: counts = Counter(
    category: correctness
    contextNeeded: diff
    comment: A tag that one post repeats is now counted several times.
