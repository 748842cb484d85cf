<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"{% if site.has_editions %} xmlns:xhtml="http://www.w3.org/1999/xhtml"{% endif %}>
{% for page in pages %}
<url><loc>{{ page.permalink }}</loc>{% if page.date %}<lastmod>{{ page.date }}</lastmod>{% endif %}{% for alternate in page.alternates %}<xhtml:link rel="alternate" hreflang="{{ alternate.language }}" href="{{ alternate.url }}"/>{% endfor %}</url>
{% endfor %}
</urlset>
