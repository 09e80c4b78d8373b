// The perspective view. The desktop and the browser put this before each of its four shaders.
// The map is the plane z = 0, and colours come as numbers, 0xRRGGBB.

uniform vec4 eye;  // x, y, height, and the way that it looks
uniform vec4 lens;  // focal length across and up, the horizon's height, all in clip space; roll
uniform vec4 tints;  // sky, haze, land, ground
uniform vec4 mood;  // skyline, night, seconds, rush
uniform vec4 map;  // width, height, the grid's spacing, and whether the ground ends at the edge

const float NEAR = 14.0, FAR = 6000.0, FOG = 2300.0;
const vec3 SUN = vec3(0.55, -0.45, 0.7);

vec3 rgb(float number) {
    int bits = int(number);
    return vec3(bits >> 16 & 255, bits >> 8 & 255, bits & 255) / 255.0;
}

vec2 turned(vec2 point, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec2(point.x * c - point.y * s, point.x * s + point.y * c);
}

float hash(vec2 point) {
    vec3 mixed = fract(point.xyx * vec3(0.1373, 0.1171, 0.0931));
    mixed += dot(mixed, mixed.zxy + 27.7);
    return fract((mixed.x + mixed.y) * mixed.z);
}

vec3 fogged(vec3 colour, float distance) {
    float depth = distance / FOG;
    return mix(colour, rgb(tints.y), 1.0 - exp(-depth * (0.25 + depth)));
}
