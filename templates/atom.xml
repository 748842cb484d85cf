<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<title>{{ site.title }}</title>
{% if site.description %}
<subtitle>{{ site.description }}</subtitle>
{% endif %}
<id>{{ site.base_url }}</id>
<link href="{{ site.base_url }}"/>
<link rel="self" href="{{ permalink }}"/>
<updated>{{ updated }}T00:00:00Z</updated>
<author><name>{{ site.author or site.title }}</name></author>
{% for page in pages %}
<entry>
<title>{{ page.title }}</title>
<id>{{ page.permalink }}</id>
<link href="{{ page.permalink }}"/>
<updated>{{ page.date }}T00:00:00Z</updated>
{% if page.description %}
<summary>{{ page.description }}</summary>
{% endif %}
</entry>
{% endfor %}
</feed>
