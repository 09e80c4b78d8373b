#version 330
// One quad for each shape, just large enough for it. game/render/shapes.py lists the kinds.

uniform vec4 to_clip;  // scale in xy, offset in zw
uniform vec2 turn;  // the camera's zoom and rotation, as a complex number

in vec2 corner;
in vec2 place;
in vec2 span;
in vec4 style;  // size, 0xRRGGBB, opacity, kind
in float angle;

out vec2 point;
flat out vec2 extent;
flat out float size;
flat out vec4 colour;
flat out int kind;

const int SPARK = 1, LINE = 16, PANEL = 17, FRAME = 18, PICTURE = 21, PICTURE_TILE = 22;

vec2 times(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

void main() {
    size = style.x;
    kind = int(style.w);
    extent = span;
    int rgb = int(style.y);
    colour = vec4(vec3(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255) / 255.0, style.z);

    vec2 low = vec2(0.0), high = vec2(0.0);
    float reach = size + 2.0;
    if (kind == SPARK || kind == LINE) {
        low = min(span, 0.0);
        high = max(span, 0.0);
    }
    if (kind < LINE) reach = size * 1.3 + 14.0;  // room for a car's nose, and the glow
    if (kind == PANEL || kind == FRAME || kind >= PICTURE) {
        low = -span;
        high = span;
        reach = kind >= PICTURE_TILE ? 0.0 : 2.0;
    }
    point = mix(low - reach, high + reach, corner);
    vec2 turned = times(place + times(point, vec2(cos(angle), sin(angle))), turn);
    gl_Position = vec4(turned * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
