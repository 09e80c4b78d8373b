#version 330
// Shapes as distance fields, so edges are smooth without multisampling. The output is premultiplied:
// colour without alpha adds light.

uniform float pixel;  // the size of one screen pixel

in vec2 point;
flat in vec2 extent;
flat in float size;
flat in vec4 colour;
flat in int kind;

out vec4 result;

const int BALL = 0, SPARK = 1, RING = 2, SQUARE = 3, DIAMOND = 4, TRIANGLE = 5;
const int LINE = 16, PANEL = 17, FRAME = 18, HOOP = 19, GLOW = 20;

float inside(float distance) {
    return clamp(0.5 - distance / pixel, 0.0, 1.0);
}

float box(vec2 p, vec2 half_size, float corner) {
    vec2 q = abs(p) - half_size + corner;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - corner;
}

float outline() {
    if (kind == RING) return abs(length(point) - size + 1.75) - 1.75;
    if (kind == SQUARE) return box(point, vec2(size * 0.85), size * 0.2);
    if (kind == DIAMOND) return (abs(point.x) + abs(point.y) - size) * 0.7071;
    if (kind == TRIANGLE) return max(abs(point.x) * 0.866 - point.y * 0.5, point.y) - size * 0.5;
    return length(point) - size;
}

vec4 thing() {
    float distance = outline();
    float glow = pow(clamp(1.0 - distance / 13.0, 0.0, 1.0), 3.0);
    float depth = clamp(-distance / size, 0.0, 1.0);
    vec3 body = colour.rgb * mix(1.0, 0.8, smoothstep(0.0, 1.0, point.y / size * 0.5 + 0.5));
    vec3 light = colour.rgb * glow * 0.3;
    if (kind == SPARK) {
        float along = clamp(dot(point, extent) / max(dot(extent, extent), 1e-6), 0.0, 1.0);
        float off = length(point - extent * along) / (size * (1.0 - 0.75 * along));
        float trail = (1.0 - smoothstep(0.3, 1.0, off)) * (1.0 - along);
        light = colour.rgb * (glow * 0.55 + trail * 0.5);
        body = mix(colour.rgb, vec3(1.0, 0.97, 0.88), smoothstep(0.1, 0.65, depth));
    }
    return mix(vec4(light, 0.0), vec4(body, 1.0), inside(distance));
}

void main() {
    float cover;
    if (kind < LINE) {
        result = thing() * colour.a;
        return;
    } else if (kind == GLOW) {
        result = vec4(colour.rgb * pow(max(1.0 - length(point) / size, 0.0), 2.0), 0.0) * colour.a;
        return;
    } else if (kind == LINE) {
        float along = clamp(dot(point, extent) / max(dot(extent, extent), 1e-6), 0.0, 1.0);
        cover = inside(length(point - extent * along) - size);
    } else if (kind == HOOP) {
        // extent holds the thickness, and the share of the circle that is left out.
        float turn = 0.5 - atan(point.x, point.y) / 6.2832;
        cover = inside(abs(length(point) - size + extent.x / 2.0) - extent.x / 2.0);
        cover *= step(extent.y, turn + 0.001);
    } else {
        float distance = box(point, extent, size);
        cover = inside(kind == FRAME ? abs(distance + 0.75) - 0.75 : distance);
    }
    result = vec4(colour.rgb, 1.0) * cover * colour.a;
}
