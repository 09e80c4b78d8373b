#version 330
// Shapes as distance fields, so edges are smooth without multisampling. The output is premultiplied:
// colour without alpha adds light.

uniform float pixel;  // the size of one screen pixel
uniform sampler2D picture;

in vec2 point;
flat in vec2 extent;
flat in float size;
flat in vec4 colour;
flat in int kind;

out vec4 result;

const int BALL = 0, SPARK = 1, RING = 2, SQUARE = 3, DIAMOND = 4, TRIANGLE = 5;
const int CROSS = 6, STAR = 7, CAR = 8, TREE = 9, BLOCK = 10;
const int LINE = 16, PANEL = 17, FRAME = 18, HOOP = 19, GLOW = 20, PICTURE = 21;
const int PICTURE_TILE = 22, TILE = 23;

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
    if (kind == CROSS) {
        vec2 arm = vec2(0.95, 0.32) * size;
        return min(box(point, arm, size * 0.1), box(point, arm.yx, size * 0.1));
    }
    if (kind == STAR) {
        float off = abs(mod(atan(point.x, -point.y) + 0.6283, 1.2566) - 0.6283);
        vec2 folded = length(point) * vec2(sin(off), cos(off));
        return dot(folded - vec2(0.0, size * 1.1), vec2(0.9, 0.42));
    }
    return length(point) - size;
}

vec4 over(vec4 under, vec3 paint, float distance) {
    return mix(under, vec4(paint, 1.0), inside(distance));
}

vec4 shadow(float distance) {
    return vec4(0.0, 0.0, 0.0, 0.4 * (1.0 - smoothstep(-2.0, 6.0, distance)));
}

// A car's parts are in units of its size, with x forward.
float part(vec2 middle, vec2 half_size, float corner) {
    return box(vec2(point.x, abs(point.y)) - middle * size, half_size * size, corner * size);
}

vec4 car() {
    const vec3 TYRE = vec3(0.04), GLASS = vec3(0.07, 0.11, 0.2);
    float body = part(vec2(0.0), vec2(1.25, 0.6), 0.38);
    vec4 result = shadow(body);
    result = over(result, TYRE, part(vec2(0.72, 0.6), vec2(0.26, 0.14), 0.07));
    result = over(result, TYRE, part(vec2(-0.72, 0.62), vec2(0.29, 0.16), 0.07));
    result = over(result, colour.rgb, body);
    result = over(result, mix(colour.rgb, vec3(1.0), 0.6), part(vec2(0.0), vec2(1.22, 0.1), 0.0));
    result = over(result, GLASS, part(vec2(-0.08, 0.0), vec2(0.64, 0.46), 0.25));
    result = over(result, colour.rgb * 0.85, part(vec2(-0.17, 0.0), vec2(0.32, 0.42), 0.1));
    result = over(result, vec3(1.0, 0.97, 0.8), part(vec2(1.08, 0.35), vec2(0.07, 0.12), 0.05));
    return over(result, colour.rgb * 0.5, part(vec2(-1.15, 0.0), vec2(0.12, 0.68), 0.05));
}

vec4 tree() {
    float around = atan(point.y, point.x), out_by = length(point);
    float crown = out_by - size * (0.86 + 0.14 * abs(cos(around * 3.5)));
    vec4 result = over(shadow(crown), colour.rgb * 0.72, crown);
    result = over(result, colour.rgb, out_by - size * (0.58 + 0.12 * abs(sin(around * 2.5))));
    return over(result, colour.rgb * 1.25, out_by - size * 0.3);
}

vec4 block() {
    float edge = box(point, vec2(size), size * 0.16);
    vec4 result = over(shadow(edge), colour.rgb * 0.7, edge);
    return over(result, colour.rgb, edge + size * 0.08);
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
        result = kind == CAR ? car() : kind == TREE ? tree() : kind == BLOCK ? block() : thing();
        result *= colour.a;
        return;
    } else if (kind == PICTURE || kind == PICTURE_TILE) {
        result = texture(picture, point / extent * 0.5 + 0.5);
        if (kind == PICTURE) result *= inside(box(point, extent, 0.0)) * colour.a;
        return;
    } else if (kind == TILE) {
        result = vec4(colour.rgb, 1.0);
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
