// A ticket dispenser on two simulated GPIO pins, wired to the kernel's own leds-gpio and gpio-keys
// as a Pi's overlay would wire it. It is a kernel module so that, like the real thing, it carries
// on whatever the guest's processes do.
//
// While its motor pin is active the paper moves. The sensor is open collector, and pulls its pin
// low for the first third of each ticket. When the paper has run out, it stays low.
#include <linux/gpio/driver.h>
#include <linux/gpio_keys.h>
#include <linux/hrtimer.h>
#include <linux/input.h>
#include <linux/io.h>
#include <linux/irq.h>
#include <linux/leds.h>
#include <linux/module.h>
#include <linux/platform_device.h>

enum { MOTOR_PIN, NOTCH_PIN, PINS };

// QEMU writes each byte from this port to a file at once, so the count outlasts a power cut.
enum { DEBUG_PORT = 0xe9 };

// These may be changed at any time, in /sys/module/dispenser/parameters.
static int ticket_ms = 100, stock = INT_MAX;
static int coast_ms = 1; // for how long the paper moves on after the motor has stopped
static bool jammed;
module_param(ticket_ms, int, 0644);
module_param(stock, int, 0644);
module_param(coast_ms, int, 0644);
module_param(jammed, bool, 0644);

// The wiring. With `inverted`, the motor runs on a low pin and the sensor is high at a notch.
static int key = KEY_MACRO30;
static bool inverted;
module_param(key, int, 0444);
module_param(inverted, bool, 0444);

static bool running;
static unsigned long stopped_at; // in nanoseconds since 1970
module_param(running, bool, 0444);
module_param(stopped_at, ulong, 0444);

// The paper's position is a length and not a time, so that a change of speed does not move it.
enum { TICKET_LENGTH = 1000000 };

static int position, coasting_ms, irq;
static bool at_notch = true;
static struct hrtimer timer;
static struct platform_device *leds, *keys;

static void move_paper(void)
{
    if (stock == 0)
        return;
    position += DIV_ROUND_UP(TICKET_LENGTH, ticket_ms);
    if (position < (at_notch ? TICKET_LENGTH / 3 : TICKET_LENGTH))
        return;
    at_notch = !at_notch;
    if (at_notch) {
        position = 0;
        stock--;
        outb('t', DEBUG_PORT);
    }
    generic_handle_irq(irq);
}

static enum hrtimer_restart step(struct hrtimer *unused)
{
    coasting_ms = running ? coast_ms : max(coasting_ms - 1, -1);
    if (coasting_ms >= 0 && !jammed)
        move_paper();
    hrtimer_forward_now(&timer, ms_to_ktime(1));
    return HRTIMER_RESTART;
}

static int get_pin(struct gpio_chip *chip, unsigned int pin)
{
    return (pin == MOTOR_PIN ? running : !at_notch) != inverted;
}

static void set_pin(struct gpio_chip *chip, unsigned int pin, int high)
{
    const bool run = !!high != inverted;
    if (running && !run)
        stopped_at = ktime_get_real_ns();
    running = run;
}

static int make_input(struct gpio_chip *chip, unsigned int pin)
{
    return 0;
}

static int make_output(struct gpio_chip *chip, unsigned int pin, int high)
{
    set_pin(chip, pin, high);
    return 0;
}

static int pin_irq(struct gpio_chip *chip, unsigned int pin)
{
    return irq;
}

static struct gpio_chip chip = {
    .label = "dispenser",
    .base = -1,
    .ngpio = PINS,
    .get = get_pin,
    .set = set_pin,
    .direction_input = make_input,
    .direction_output = make_output,
    .to_irq = pin_irq,
};

static int __init plug_in(void)
{
    static struct gpio_led motor = {.name = "ticket-motor"};
    static struct gpio_keys_button notch = {.active_low = 1, .debounce_interval = 1};
    const struct gpio_led_platform_data led_data = {.num_leds = 1, .leds = &motor};
    const struct gpio_keys_platform_data key_data = {&notch, 1, .name = "ticket-notch"};
    const int failure = gpiochip_add_data(&chip, NULL);
    if (failure)
        return failure;
    irq = irq_alloc_desc(0);
    irq_set_chip_and_handler(irq, &dummy_irq_chip, handle_simple_irq);
    irq_clear_status_flags(irq, IRQ_NOREQUEST);
    motor.gpio = chip.base + MOTOR_PIN;
    motor.default_state = inverted ? LEDS_GPIO_DEFSTATE_ON : LEDS_GPIO_DEFSTATE_OFF;
    motor.retain_state_shutdown = inverted;
    notch.gpio = chip.base + NOTCH_PIN;
    notch.code = key;
    leds = platform_device_register_data(NULL, "leds-gpio", -1, &led_data, sizeof led_data);
    keys = platform_device_register_data(NULL, "gpio-keys", -1, &key_data, sizeof key_data);
    hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
    timer.function = step;
    hrtimer_start(&timer, ms_to_ktime(1), HRTIMER_MODE_REL_HARD);
    return 0;
}

static void __exit unplug(void)
{
    hrtimer_cancel(&timer);
    platform_device_unregister(keys);
    platform_device_unregister(leds);
    gpiochip_remove(&chip);
    irq_free_desc(irq);
}

module_init(plug_in);
module_exit(unplug);
MODULE_LICENSE("Dual MIT/GPL");
